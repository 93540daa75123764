"""What everything else stands on: errors, tables, seeds, jobs, recipes, receipts and the `Study` type."""
