"""What each skill is rolled for, and what its margin means."""
