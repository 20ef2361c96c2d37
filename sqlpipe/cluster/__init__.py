"""Loading and counting on a Dask cluster, whose workers run the same readers and SQL as one machine does."""
