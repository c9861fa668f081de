"""Example networks, installed as `symbn.examples`."""
