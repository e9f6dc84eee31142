"""What a run shows: footfall, flows, visits, each person's day, catchments, and the study's claims."""
