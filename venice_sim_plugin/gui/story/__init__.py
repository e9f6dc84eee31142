"""The tab Story, which shows a social run's cast, timeline and news."""
