// Scenarios for host functions, and for work that does not wait for other work. The first argument names one.
#include <cublas_v2.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

constexpr int kWords = 4096;

__global__ void fill(int* values, int value, int step = 1) { values[threadIdx.x * step] = value; }
__global__ void add(int* to, const int* from) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void count(int* total) { atomicAdd(total, 1); }
__global__ void dawdle(long long clocks) {
  for (const long long start = clock64(); clock64() - start < clocks;) {
  }
}
__global__ void send(int* words) {
  words[1] = 7;
  __threadfence();
  atomicExch(words, 1);
}
__global__ void receive(int* words) {
  while (atomicAdd(words, 0) == 0) {
  }
  words[2] = words[1];
}

cudaStream_t first, second;
cudaEvent_t start, stop;
int *managed, *pinned, *device;
char** words;

volatile bool is_done;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

void say(void* text) { printf("%s ", (const char*)text); }

void announce(void*) {
  pthread_mutex_lock(&lock);
  is_done = true;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&lock);
}

// Two kernels of 100 us in two streams, and the host waits between them.
void time_wait(void (*wait)()) {
  is_done = false;
  cudaEventRecord(start);
  dawdle<<<1, 1, 0, first>>>(200'000);
  fill<<<1, 1, 0, first>>>(managed, 1);
  pthread_mutex_lock(&lock);
  cudaLaunchHostFunc(first, announce, nullptr);
  wait();
  const int seen = managed[0];
  dawdle<<<1, 1, 0, second>>>(200'000);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);
  printf("%.1f ", milliseconds * seen);
}

void waits() {
  time_wait([] {
    while (!is_done) pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
  });
  time_wait([] {
    pthread_mutex_unlock(&lock);
    while (!is_done) {
    }
  });
  time_wait([] {
    pthread_mutex_unlock(&lock);
    cudaStreamSynchronize(first);
  });

  dawdle<<<1, 1, 0, first>>>(100'000);
  cudaLaunchHostFunc(first, say, (void*)"slow");
  cudaLaunchHostFunc(second, say, (void*)"quick");
  cudaDeviceSynchronize();

  cudaLaunchHostFunc(first, [](void*) { pinned[0] = 21; }, nullptr);
  add<<<1, 1, 0, first>>>(pinned, pinned);
  cudaStreamAddCallback(first, [](cudaStream_t, cudaError_t, void*) { printf("%d ", pinned[0]); }, nullptr, 0);
  cudaStreamSynchronize(first);

  is_done = false;
  cudaLaunchHostFunc(first, announce, nullptr);
  while (!is_done) count<<<1, 1, 0, second>>>(device);
  puts("end");
}

void hasty() {
  fill<<<1, 32, 0, first>>>(managed, 3);
  cudaLaunchHostFunc(first, say, (void*)"called");
  printf("%d ", managed[0]);  // reads past a function
  cudaDeviceSynchronize();

  cudaMemcpyAsync(pinned, device, 4 * kWords, cudaMemcpyDeviceToHost, first);
  printf("%zu ", fwrite(pinned, 4, kWords, fopen(words[2], "w")));  // saves
  cudaMemcpyAsync(device, managed, 4 * kWords, cudaMemcpyDefault, first);
  printf("%zd ", write(open(words[2], O_WRONLY), managed, 4 * kWords));
  printf("%zd\n", read(open(words[2], O_RDONLY), managed, 4 * kWords));  // loads
}

// The function waits until halfwarp has written a message to the file.
void stuck() {
  const auto wait_for_message = [](void*) {
    struct stat file = {};
    for (int tries = 0; tries < 6000 && stat(words[2], &file) == 0 && file.st_size == 0; ++tries) usleep(10'000);
  };
  cudaLaunchHostFunc(first, wait_for_message, nullptr);  // sticks
  fill<<<1, 1, 0, first>>>(device, 1);
}

void queried() {
  static volatile bool may_return = false;
  const auto wait_for_caller = [](void*) {
    for (int tries = 0; tries < 6000 && !may_return; ++tries) usleep(10'000);
  };
  cudaLaunchHostFunc(first, wait_for_caller, nullptr);
  int ready = 0;
  for (int i = 0; i < 8; ++i) ready += cudaStreamQuery(first) == cudaSuccess;
  may_return = true;
  while (cudaStreamQuery(first) == cudaErrorNotReady) continue;
  printf("%d ready too soon\n", ready);
}

void abandoned() {
  cudaLaunchHostFunc(first, say, (void*)"called");  // abandons
}

void blocking() {
  dawdle<<<1, 1, 0, first>>>(100'000);
  puts(cudaGetErrorName(cudaStreamQuery(first)));
}

void races() {
  fill<<<1, 32, 0, first>>>(device, 1);             // produces
  add<<<1, 32, 0, second>>>(device + 100, device);  // consumes
  cudaDeviceSynchronize();

  add<<<1, 32, 0, first>>>(device + 100, device);  // reads
  cudaMemsetAsync(device + 31, 0, 8, second);      // clears
  cudaDeviceSynchronize();

  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetStream(blas, first);
  cudaEventRecord(start, first);
  cublasScopy(blas, 8, (float*)device, 1, (float*)device + 8, 1);  // computes
  cudaStreamWaitEvent(second, start);
  cudaMemcpyAsync(pinned, device, 64, cudaMemcpyDeviceToHost, second);  // fetches
  cudaDeviceSynchronize();

  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  cudaEventRecord(start, first);
  cudaStreamWaitEvent(second, start);
  fill<<<1, 1, 0, first>>>(device, 0);  // one branch
  count<<<1, 1, 0, second>>>(device);   // another branch
  cudaEventRecord(stop, second);
  cudaStreamWaitEvent(first, stop);
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&ready, graph);
  cudaGraphLaunch(ready, first);
}

void orderly() {
  const cudaStream_t both[] = {first, second};
  for (int i = 0; i < 2; ++i) {
    fill<<<1, 32, 0, both[i]>>>(device + i, i, 2);
    cudaMemcpy2DAsync(pinned + i, 8, device + i, 8, 4, 32, cudaMemcpyDeviceToHost, both[i]);
    add<<<1, 32, 0, both[i]>>>(device + 100 + 32 * i, device + 200);
    count<<<1, 32, 0, both[i]>>>(device + 300);
  }
  cudaEventRecord(start, first);
  cudaStreamWaitEvent(second, start);
  add<<<1, 32, 0, second>>>(device, device + 100);
  add<<<1, 32>>>(device, device + 100);
  add<<<1, 32, 0, first>>>(device, device + 100);
  cudaStreamSynchronize(first);
  add<<<1, 32, 0, second>>>(device, device + 100);
  send<<<1, 1, 0, first>>>(device + 400);
  receive<<<1, 1, 0, second>>>(device + 400);
}

void urgent() {
  cudaStream_t third;
  cudaStreamCreate(&third);
  dawdle<<<16, 1024, 0, first>>>(20'000);
  dawdle<<<16, 1024, 0, second>>>(20'000);
  cudaLaunchAttribute priority = {cudaLaunchAttributePriority};
  priority.val.priority = -1;
  const cudaLaunchConfig_t config = {16, 1024, 0, third, &priority, 1};
  cudaLaunchKernelEx(&config, dawdle, 20'000);
}

// A captured kernel is given another value, and nodes round it are changed and taken away.
void nodes() {
  cudaMemPoolProps properties = {cudaMemAllocationTypePinned};
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool;
  int* values;
  cudaMemPoolCreate(&pool, &properties);
  cudaMallocAsync(&values, 8, pool, first);

  cudaGraph_t graph;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  fill<<<1, 1, 0, first>>>(values, 5);
  cudaStreamEndCapture(first, &graph);
  cudaGraphNode_t filled, cleared, copied, called, found;
  size_t count = 1;
  cudaGraphGetNodes(graph, &filled, &count);
  cudaKernelNodeParams launch;
  cudaGraphKernelNodeGetParams(filled, &launch);
  *(int*)launch.kernelParams[1] += 1;
  cudaGraphKernelNodeSetParams(filled, &launch);

  cudaMemsetParams clear = {values + 1, 0, 1, 4, 1, 1};
  cudaGraphAddMemsetNode(&cleared, graph, &filled, 1, &clear);
  cudaGraphAddMemcpyNode1D(&copied, graph, &cleared, 1, pinned + 9, values, 8, cudaMemcpyDefault);
  const cudaHostNodeParams call = {say, (void*)"dropped"};
  cudaGraphAddHostNode(&called, graph, &copied, 1, &call);
  cudaGraphNodeGetDependentNodes(copied, &found, &count);
  cudaGraphDestroyNode(found);
  cudaMemcpy3DParms copy;
  cudaGraphMemcpyNodeGetParams(copied, &copy);
  copy.dstPtr.ptr = pinned;
  cudaGraphMemcpyNodeSetParams(copied, &copy);

  cudaGraphExec_t ready;
  cudaGraphInstantiate(&ready, graph);
  cudaGraphNodeGetDependencies(copied, &found, &count);
  cudaGraphMemsetNodeGetParams(found, &clear);
  clear.value += 7;
  cudaGraphExecMemsetNodeSetParams(ready, found, &clear);
  cudaGraphLaunch(ready, first);
  cudaStreamSynchronize(first);
  cudaGraphRemoveDependencies(graph, &filled, &cleared, 1);
  cudaGraphGetRootNodes(graph, nullptr, &count);
  cudaMemPoolDestroy(pool);
  printf("%d %d %zu %s ", pinned[0], pinned[1], count, cudaGetErrorName(cudaGetLastError()));
  puts(cudaGetErrorName(cudaMallocFromPoolAsync(&values, 8, pool, first)));
}

int main(int, char** given) {
  words = given;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaMallocManaged(&managed, 4 * kWords);
  cudaMallocHost(&pinned, 4 * kWords);
  cudaMalloc(&device, 4 * kWords);
  cudaMemset(device, 0, 4 * kWords);
#define SCENARIO(name) \
  if (std::strcmp(words[1], #name) == 0) name()
  SCENARIO(waits);
  SCENARIO(queried);
  SCENARIO(hasty);
  SCENARIO(stuck);
  SCENARIO(abandoned);
  SCENARIO(blocking);
  SCENARIO(races);
  SCENARIO(orderly);
  SCENARIO(urgent);
  SCENARIO(nodes);
}
