"""Builds what a release hands out, and runs the Windows build under Wine."""
