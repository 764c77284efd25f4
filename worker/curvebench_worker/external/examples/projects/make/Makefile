CFLAGS ?= -O2

libexample.a: example.o
	$$(AR) rcs $$@ $$^

example.o: example.c $$(wildcard *.h)
