"""What a person can do with their own data, across all the apps: take it away, or erase it."""
