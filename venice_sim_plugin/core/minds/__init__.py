"""The minds that choose detours: by rule, by a language model, or by the user's own code."""
