"""Simulation of what synthesis made."""
