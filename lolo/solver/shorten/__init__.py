"""Makes a known win tidier or shorter."""
