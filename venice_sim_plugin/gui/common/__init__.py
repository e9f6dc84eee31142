"""What the tabs share: small widgets, dialogs, and the runner of jobs."""
