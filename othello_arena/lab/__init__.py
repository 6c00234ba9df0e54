"""Environments and experiments, for students and teachers of reinforcement learning."""
