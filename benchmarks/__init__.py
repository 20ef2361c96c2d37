"""sqlpipe against its peers, on the same input in the same run. docs/performance.md has the figures."""
