"""What `pwuca doctor` and the admin's front page check. Each check says what to change."""
