"""Synthesis, place and route, sweeps, reports and export."""
