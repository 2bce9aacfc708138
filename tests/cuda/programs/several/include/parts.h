#pragma once

void run_other();
int from_cpp();
#ifdef __cplusplus
extern "C"
#endif
    int
    from_c(void);
