"""The dock and its tabs. They run algorithms by id, and import the core's heavy packages late.

Every control has an object name, by which tests and tools find it. It is the same in every language.
"""
