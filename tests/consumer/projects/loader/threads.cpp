// threads <case> [<plugin>]: calls the loader where a lock or a large stack frame would be fatal. An alarm ends a hang.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include <atomic>
#include <cstdio>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace {

std::atomic<bool> initialiser_runs{false};
std::atomic<bool> other_thread_has_acted{false};
bool initialiser_calls_loader = false;

void wait_for(const std::atomic<bool>& flag) {
  while (!flag) {
    std::this_thread::yield();
  }
}

void* use_everything(void* /*argument*/) {
  cuda_pathfinder::try_load_library("cutensor");
  cuda_pathfinder::find_include_directories("nvrtc");
  std::puts(cuda_pathfinder::load_library("nvrtc").path.c_str());
  return nullptr;
}

int on_a_small_stack() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 64UL * 1024);
  pthread_t thread{};
  return pthread_create(&thread, &attributes, use_everything, nullptr) != 0 ? 1 : pthread_join(thread, nullptr);
}

// The plugin's initialiser holds the dynamic linker's lock, and calls the loader while this thread waits for that lock.
int beside_an_initialiser(const char* plugin) {
  initialiser_calls_loader = true;
  std::thread other([&] { dlopen(plugin, RTLD_NOW); });
  wait_for(initialiser_runs);
  other_thread_has_acted = true;
  use_everything(nullptr);
  other.join();
  return 0;
}

// The plugin stands for cudart, so the other thread is inside the loader.
int in_the_child_of_a_fork() {
  std::thread other([] { cuda_pathfinder::load_library("cudart"); });
  wait_for(initialiser_runs);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    use_everything(nullptr);
    _exit(std::fflush(stdout));
  }
  int status = 1;
  waitpid(child, &status, 0);
  other_thread_has_acted = true;
  other.join();
  return status == 0 ? 0 : 1;
}

} // namespace

// The plugin's initialiser calls this.
extern "C" void plugin_starts() {
  initialiser_runs = true;
  wait_for(other_thread_has_acted);
  if (initialiser_calls_loader) {
    usleep(200000);
    cuda_pathfinder::load_library("cupti");
  }
}

int main(int count, char** values) {
  alarm(60);
  const std::string name = count > 1 ? values[1] : "";
  if (name == "initialiser" && count > 2) {
    return beside_an_initialiser(values[2]);
  }
  return name == "fork" ? in_the_child_of_a_fork() : on_a_small_stack();
}
