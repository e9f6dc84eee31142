"""What every other package needs: errors, feedback, random streams and safe files."""
