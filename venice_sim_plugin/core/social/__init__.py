"""Agents who meet: memory, plans, conversation, news and obligations."""
