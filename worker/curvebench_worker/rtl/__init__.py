"""The FPGA core of kernels/rtl as a benchmark: simulated by Verilator, synthesised by Yosys."""
