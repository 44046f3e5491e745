all: main.o twice.o
