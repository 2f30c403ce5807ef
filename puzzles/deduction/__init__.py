"""The ladder of deductions, which both explains and grades."""
