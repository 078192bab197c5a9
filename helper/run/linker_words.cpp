#include "run/linker_words.hpp"

namespace cuda_pathfinder::core {

Strings as_compiler_words(const Strings& linker_words) {
  Strings words;
  for (const std::string& word : linker_words) {
    const bool is_same = !starts_with(word, "-") || starts_with(word, "-L") || starts_with(word, "-l") ||
                         is_one_of(word, {"-o", "-r", "-shared", "-static"});
    if (word == "--shared") {
      words.emplace_back("-shared");
    } else {
      append(words, is_same ? Strings{word} : Strings{"-Xlinker", word});
    }
  }
  return words;
}

Strings as_linker_words(const Strings& compiler_words) {
  Strings words;
  for (const std::string& word : compiler_words) {
    if (starts_with(word, "-Wl,")) {
      append(words, split(word.substr(4), ","));
    } else if (word != "-Xlinker") {
      words.push_back(word);
    }
  }
  return words;
}

} // namespace cuda_pathfinder::core
