"""What do the two papers' experiments give with our models? The workflows thesis and tajima run these modules."""
