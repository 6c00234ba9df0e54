"""q_learning"""
