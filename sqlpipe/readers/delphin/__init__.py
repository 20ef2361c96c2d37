"""Readers of DELPH-IN profiles and of MRS and DMRS files. Every format ends as DMRS nodes and links."""
