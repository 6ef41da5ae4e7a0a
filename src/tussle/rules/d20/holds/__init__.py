"""What the holds of all editions share."""
