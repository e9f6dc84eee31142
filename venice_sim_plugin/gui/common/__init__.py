"""What the tabs share: small widgets, HTML, notices, dialogs, and the runner of jobs."""
