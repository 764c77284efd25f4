"""What the kernels should answer, in big-integer arithmetic that shares no code with them."""
