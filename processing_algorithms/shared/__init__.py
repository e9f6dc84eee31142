"""What the algorithms share: base classes, parameters, and the guard on their outputs."""
