"""Lives out people's days as stays and trips. The engine owns the rules; a mind only chooses."""
