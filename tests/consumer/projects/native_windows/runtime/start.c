int main(int count, char** arguments);
void exit(int status);

void mainCRTStartup(void) {
  char* arguments[] = {"program", 0};
  exit(main(1, arguments));
}
