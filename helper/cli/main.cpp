#include "cli/program.hpp"

int main(int count, char** values) { return cuda_pathfinder::core::run_program(count, values); }
