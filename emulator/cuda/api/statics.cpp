// The linker sends the library's registrations of static destructors here, and they are dropped: the
// program's own destructors may still call cudaFree, and the report comes after those.
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) { return 0; }
