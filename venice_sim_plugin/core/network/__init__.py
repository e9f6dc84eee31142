"""Streets, ferries and the routes along them."""
