"""`pvmart build`: runs what has changed on a copy of the warehouse, and then puts that in place."""
