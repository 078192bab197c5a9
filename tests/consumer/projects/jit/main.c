int jit(void);

int main(void) { return jit(); }
