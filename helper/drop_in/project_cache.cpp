#include "drop_in/project_cache.hpp"

#include "drop_in/check_records.hpp"
#include "drop_in/toolkit_directory.hpp"
#include "drop_in/write_toolkit.hpp"
#include "messages/cmake_syntax.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The value of a variable in one of the files in which CMake keeps what it knows of a compiler.
std::string value_in_record(const std::string& file, const std::string& variable) {
  const std::string text = read_start(file, 1U << 16U);
  const std::string start = "set(" + variable + " \"";
  const std::size_t at = text.find(start);
  return at == std::string::npos
             ? ""
             : text.substr(at + start.size(), text.find('"', at + start.size()) - at - start.size());
}

bool names_part_of_a_toolkit(const std::string& name, const std::string& path) {
  if (!is_absolute(path) || ends_with(name, "_ROOT")) {
    return false;
  }
  const auto is_named = [&](const Component& component) {
    const std::string library = "lib" + std::string(component.file_stem) + ".";
    return component.package->in_toolkit() && !component.other_vendors_use_file_name &&
           ((component.is_linked() && starts_with(name_of(path), library)) ||
            (!component.header.empty() && !is_system_prefix(parent_of(path)) &&
             is_file(under(path, component.header))));
  };
  return name_of(path) == "nvcc" || is_one_of(name, {findcuda_root_entry, "CUDAToolkit_BIN_DIR"}) ||
         has_any(catalog(), is_named);
}

void begin_configure(ProjectCache& cache, const CMakeVariables& variables, const Strings& made_by_cmake) {
  const bool has_drop_in = variables.is_true("CALL_HAS_DROP_IN");
  const bool has_ledger = cache.entries.count(ledger_entry) != 0;
  // This is the cache as the last configure left it, without what the user has given to this one.
  const CacheEntries saved =
      parse_cache_entries(read_start(under(cache.build_directory, "CMakeCache.txt"), CMakeVariables::size_limit));
  if (has_ledger) {
    // After a configure that has failed, its last entries are still to be claimed.
    claim_new_entries(cache.ledger, saved, made_by_cmake, cache.trees);
  } else {
    cache.ledger = ledger_from_version_1_0(saved, cache.trees);
  }
  const bool had_drop_in =
      cache.ledger.start.is_made ||
      (!has_ledger && contains(entry_named(saved, "CMAKE_PROJECT_TOP_LEVEL_INCLUDES").value, "CudaPathfinderDropIn"));
  cache.is_new_to_drop_in = has_drop_in && !had_drop_in && !saved.empty();
  cache.configure_log = read_start(under(cache.build_directory, "CMakeFiles/CMakeConfigureLog.yaml"),
                                   has_drop_in ? CMakeVariables::size_limit : 0);
  for (const auto& [name, entry] : cache.is_new_to_drop_in ? saved : CacheEntries()) {
    note_possible_check(cache.ledger, name, entry);
    if (entry.type != "UNINITIALIZED" && entry_named(cache.entries, name).fingerprint() == entry.fingerprint() &&
        !cache.ledger.has_claim(name) && !starts_with(name, "_CudaPathfinder_") &&
        names_part_of_a_toolkit(name, entry.value)) {
      cache.inherited.push_back(name);
    }
  }
  // check_language may have run before our first call. It leaves what it has found in a file.
  const CacheEntry compiler = entry_named(cache.entries, compiler_entry);
  const std::string result = under(variables.text("CMAKE_CURRENT_BINARY_DIR"), "CMakeFiles/CheckCUDA/result.cmake");
  if (saved.count(compiler_entry) == 0 && compiler.type == "FILEPATH" &&
      value_in_record(result, compiler_entry) == compiler.value) {
    cache.ledger.claims[compiler_entry] = {Claim::Origin::made_by_cmake, compiler.fingerprint()};
  }
  drop_outdated_claims(cache.ledger, cache.entries);
  cache.ledger.offered_cudacxx.clear();
}

} // namespace

ProjectCache read_project_cache(const CMakeVariables& variables, const Machine& machine) {
  ProjectCache cache;
  cache.entries = parse_cache_entries(variables.text("CALL_CACHE"));
  cache.ledger = Ledger::parse(entry_named(cache.entries, ledger_entry).value);
  cache.build_directory = parent_of(variables.text("CALL_WORK_DIRECTORY"));
  cache.trees = trees_directory(variables.text("CALL_WORK_DIRECTORY"));
  cache.compiler = variables.text(compiler_entry);
  cache.compiler_record =
      under(cache.build_directory, "CMakeFiles/" + variables.text("CMAKE_VERSION") + "/CMakeCUDACompiler.cmake");
  cache.examined_compiler = value_in_record(cache.compiler_record, compiler_entry);
  cache.has_cuda_language = has(variables.list("CALL_LANGUAGES"), "CUDA");

  Ledger& ledger = cache.ledger;
  const Strings made_by_cmake = split(entry_named(cache.entries, "_CudaPathfinder_MADE_BY_CMAKE").value, ";");
  if (!variables.is_true("CALL_STAGES")) {
    begin_configure(cache, variables, made_by_cmake);
  } else {
    claim_new_entries(ledger, cache.entries, made_by_cmake, cache.trees);
  }
  for (const std::string& file : variables.list("CALL_FILES_WITH_CHECKS")) {
    for (const std::string& name : results_in_list_file(read_start(file, CMakeVariables::size_limit))) {
      if (ledger.claims.count(name) != 0 && !ledger.has_claim(name)) {
        ledger.claims[name].origin = Claim::Origin::made_by_cmake;
      }
    }
  }
  if (ledger.offered_cudacxx.empty() || machine.variable("CUDACXX") != ledger.offered_cudacxx) {
    ledger.users_cudacxx = machine.variable("CUDACXX");
  }
  return cache;
}

Strings check_inherited_entries(const ProjectCache& cache, const Resolution& resolution) {
  Strings roots;
  for (const char* component : {"cudart", "nvcc"}) {
    if (const Artifact* file = resolution.file_of(component)) {
      append(roots, file->install->roots());
    }
  }
  Strings options;
  std::string example;
  for (const std::string& name : roots.empty() ? Strings() : cache.inherited) {
    if (const std::string path = entry_named(cache.entries, name).value; !leads_into(real_path(path), roots)) {
      example = example.empty() ? name + "=" + path : example;
      add_unique(options, shell_quote(starts_with(name, "CUDA_") && ends_with(name, "_LIBRARY") ? "-UCUDA_*_LIBRARY"
                                                                                                : "-U" + name));
    }
  }
  if (options.empty()) {
    return {};
  }
  Strings lines{"CudaPathfinder: The drop-in selects CUDA in " + roots.front() + ",",
                "  but this build directory was configured without it, and has " + example + ".",
                "  Fix: cmake " + join(options, " ") + " " + shell_quote(cache.build_directory),
                "  Or:  repeat your command with --fresh, which forgets all earlier options."};
  if (has(options, std::string("-U") + compiler_entry)) {
    lines.push_back("  Add -U" + std::string(architectures_entry) + " to the fix if " +
                    entry_named(cache.entries, architectures_entry).value + " was only the old compiler's default.");
  }
  return lines;
}

std::string carry_out(const CacheChanges& changes, const ProjectCache& cache, const Machine& machine) {
  std::string script;
  Strings removed = changes.to_remove;
  for (const auto& [name, entry] : cache.entries) {
    if (is_entry_of_version_1_0(name) || name == "_CudaPathfinder_MADE_BY_CMAKE") {
      removed.push_back(name);
    }
  }
  for (const std::string& name : removed) {
    script += cmake_command("unset", {cmake_literal(name), "CACHE"});
  }
  CacheEntries to_set = changes.to_set;
  to_set[ledger_entry] = {"INTERNAL", changes.ledger.text()};
  for (const auto& [name, entry] : to_set) {
    if (entry.type == "INTERNAL") {
      script += cmake_command(
          "set", {cmake_literal(name), cmake_literal(entry.value), "CACHE INTERNAL \"Set by CudaPathfinder\""});
    } else {
      script +=
          cmake_command("set_property", {"CACHE", cmake_literal(name), "PROPERTY VALUE", cmake_literal(entry.value)});
      script += cmake_command("set_property", {"CACHE", cmake_literal(name), "PROPERTY TYPE", entry.type});
    }
  }
  // check_language leaves its result in a normal variable too, which would hide the new one.
  if (changes.to_set.count(compiler_entry) != 0 && !cache.has_cuda_language) {
    script += cmake_command("unset", {compiler_entry, "PARENT_SCOPE"});
  }
  if (changes.examines_compiler_again) {
    // CMake reads CUDAHOSTCXX only when it examines a compiler, so the user may no longer have it set.
    const std::string host = value_in_record(cache.compiler_record, "CMAKE_CUDA_HOST_COMPILER");
    if (!host.empty() && host != entry_named(cache.entries, our_host_compiler_entry).value &&
        machine.variable("CUDAHOSTCXX").empty() && cache.entries.count("CMAKE_CUDA_HOST_COMPILER") == 0) {
      script += cmake_command("set", {"ENV{CUDAHOSTCXX}", cmake_literal(host)});
    }
    remove_file(cache.compiler_record);
  }
  for (const std::string& directory : changes.old_directories) {
    script += cmake_print_command("STATUS", "CudaPathfinder: The toolkit has changed, so what the project found in " +
                                                directory + " is forgotten.");
    // CMake may have taken it for one of a compiler's own directories.
    if (is_within(directory, cache.trees) && changes.still_in_old.empty()) {
      remove_toolkit_tree(directory);
    }
  }
  if (!changes.still_in_old.empty()) {
    script +=
        cmake_print_command("STATUS", "CudaPathfinder: These entries are not ours to change, and still lead there: " +
                                          join(changes.still_in_old, ", "));
  }
  if (!changes.possible_checks.empty()) {
    script += cmake_print_command("STATUS", "CudaPathfinder: These entries stay. If one holds what a check has learned "
                                            "about CUDA, remove it with -U<name>: " +
                                                join(changes.possible_checks, ", "));
  }
  if (!changes.checks_not_repeated.empty()) {
    script += cmake_print_command(
        "WARNING",
        "CudaPathfinder: The toolkit has changed, but these checks have not run again, and have no result now: " +
            join(changes.checks_not_repeated, ", ") +
            "\n  Fix: if the project runs them only once, repeat your command with --fresh.");
  }
  return script;
}

} // namespace cuda_pathfinder::core
