"""What chooses detours and voices thoughts."""
