# As a course would write it.
NVCC = nvcc
NVCCFLAGS = -O3 -arch=sm_70 -lineinfo -Iinclude -DFACTOR=3 -Xcompiler -Wall

program: main.o other.o libhost.a
	$(NVCC) -o $@ main.o other.o -L. -lhost -L/usr/local/cuda/lib64 -lcudart -lm

libhost.a: host.o plain.o
	ar rcs $@ $^

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

%.o: %.cxx
	$(NVCC) $(NVCCFLAGS) -c $<

%.o: %.c
	$(NVCC) $(NVCCFLAGS) -c $<
