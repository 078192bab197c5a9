void plugin_starts(void);

__attribute__((constructor)) static void start(void) { plugin_starts(); }
