#include "build_check/link_additions.hpp"

#include "binary/elf_editor.hpp"
#include "binary/elf_writer.hpp"
#include "build_check/header_check.hpp"
#include "build_check/link_check.hpp"
#include "build_check/opened_by_name.hpp"
#include "catalog/file_names.hpp"
#include "dynamic_linker/process_image.hpp"
#include "guard/plan.hpp"
#include "pin/full_paths.hpp"
#include "pin/opened_libraries.hpp"
#include "pin/unpinning.hpp"
#include "python_module/plain_install.hpp"

#include <random>

namespace cuda_pathfinder::core {
namespace {

/// The file under the name that programs ask for, and not a link to it in a toolkit tree.
std::string as_it_is_loaded(const std::string& library, Inventory& inventory) {
  const std::string file = under(parent_of(real_path(library)), inventory.dynamic_linker.soname_of(library));
  return same_file(file, library) ? file : real_path(library);
}

/// Whether the project's sources may call a library, going by the headers that they have read.
bool may_call(const BuildRecord& record, const std::string& soname) {
  const Component* library = library_with_file_name(soname, Platform{});
  return library != nullptr && has_any(record.headers, [&](const HeaderRead& header) {
           return declares(component_named(header.component), *library);
         });
}

bool wraps_dlopen(const Strings& link_words) {
  const Strings parts = all_where(split(join(link_words, " "), " ,="),
                                  [](const std::string& part) { return !is_one_of(part, {"-Wl", "-Xlinker"}); });
  return contains(join(parts, " ") + " ", "-wrap dlopen ");
}

/// Whether the guard opens a companion, so that the link need not name it. GCC's sanitizers can crash on the
/// thread-local data of a library that is opened later, so they leave it only NVRTC's builtins, which have none.
bool guard_opens(const GuardTable& table, const std::string& name, bool is_sanitized) {
  return has_any(table.libraries, [&](const GuardedLibrary& library) {
    return has_any(library.companions, [&](const GuardedCompanion& companion) {
      return companion.is_named_after_release ? starts_with(name, companion.name)
                                              : name == companion.name && !is_sanitized;
    });
  });
}

} // namespace

GuardTable LinkAdditions::plan_table(const EditedLink& link, Inventory& inventory) const {
  const Selection& selection = settings_.request.earlier;
  GuardRequest request;
  request.names_paths = style_ == LinkStyle::pinned || leaves_no_trace_; // BUILD uses the paths in the build tree
  request.is_in_wheel = style_ == LinkStyle::wheel;
  request.only_warns = step_.only_warns;
  Strings files = texts_of(link.libraries, [&](const std::string& file) { return as_it_is_loaded(file, inventory); });
  for (const UsedFile& selected : selection.used_libraries) {
    if (selected.user == selected.component && has(link.record.linked_components, selected.user) &&
        !has_any(files, [&](const std::string& file) { return same_file(file, selected.path); })) {
      files.push_back(selected.path);
    }
  }
  for (const std::string& file : files) {
    if (const Component* component = linked_component_of(file, settings_.machine.target)) {
      request.linked.push_back(&inventory.examine(*component, component->file_kind(), file));
    }
  }
  for (const HeaderRead& header : link.record.headers) {
    const Component& set = component_named(header.component);
    if (is_selected_header(selection, set, header.main_header)) {
      request.headers.push_back(&inventory.examine(set, FileKind::header, real_path(header.main_header)));
    }
    request.only_warns = request.only_warns || header.only_warns;
  }
  request.opened = opened_by_name_;
  return plan_guard(inventory, request);
}

Strings LinkAdditions::guard_compile_command() const {
  const Variables& c_compilers = settings_.id_by_compiler;
  const Strings& words = command_.words;
  // Without a known compiler, it is the host compiler of the CUDA language.
  const auto driver =
      command_.compiler.empty() ? words.begin() : std::find(words.begin(), words.end(), command_.compiler);
  Strings command{*driver};
  if (!command_.compiler.empty() && c_compilers.count(command_.compiler) == 0 && !c_compilers.empty()) {
    command = {c_compilers.begin()->first};
  } else if (driver + 1 != words.end() && is_one_of(driver[1], {"cc", "c++"})) {
    command.push_back(driver[1]); // as in `zig cc`
  }
  for (const Flag& flag : command_.flags) {
    if (flag.meaning == Flag::Meaning::platform || flag.meaning == Flag::Meaning::compiler_directory) {
      const std::string& word = words[flag.word];
      append(command, word == flag.spelling && !flag.value.empty() ? Strings{word, flag.value} : Strings{word});
    }
  }
  constexpr std::size_t step = 32; // so that many targets share one object
  append(command, {"-x", "c", "-std=gnu11", "-c", "-w", "-Os", "-g0", "-fPIC", "-fno-plt", "-fno-ident", "-fno-builtin",
                   "-fno-asynchronous-unwind-tables", "-fno-stack-protector", "-U_FORTIFY_SOURCE",
                   "-DTABLE_SIZE=" + std::to_string((table_.bytes().size() / step + 1) * step)});
  if (!command_.has_flag(Flag::Meaning::shared_output)) {
    command.emplace_back("-DIS_PROGRAM");
  }
  if (wraps_dlopen(words)) {
    command.emplace_back("-DPROJECT_WRAPS_DLOPEN");
  }
  // GNU ld also wraps a shared library's use of dlopen if that has no version, as under a sanitizer, and then refuses a
  // program in which the wrapper is hidden. A program exports it only in that case, unless it exports everything.
  const auto may_use_dlopen = [&](const std::string& input) {
    return contains(name_of(input), ".so") && linked_component_of(input, Platform{}) == nullptr &&
           !is_written_elf(input);
  };
  const bool exports_all = has(words, "-rdynamic") && !has_any(command_.link_inputs(), may_use_dlopen);
  command.emplace_back(command_.has_flag(Flag::Meaning::shared_output) || exports_all ? "-fvisibility=hidden"
                                                                                      : "-fvisibility=default");
  return command;
}

void LinkAdditions::lead_to_opened_libraries(EditedLink& link, Inventory& inventory) {
  const GuardTable table = plan_table(link, inventory);
  Strings files;
  for (const GuardedLibrary& library : table.libraries) {
    const auto is_it = [&](const std::string& file) { return same_file(file, library.path); };
    // Nearly every header includes the runtime's.
    if (!has_any(link.libraries, is_it) && may_call(link.record, library.soname) &&
        !starts_with(library.soname, "libcudart")) {
      files.push_back(library.path);
    }
  }
  if (files.empty()) {
    return;
  }
  const OpenedLibraries opened = plan_opened_libraries(inventory, files);
  needed_by_opened_ = opened.needed;
  for (const std::string& file : opened.needed) {
    append(link.command, {force_next_input, file, end_of_forced_input});
  }
  GeneratedFiles generated{settings_.work_directory};
  generated.run_path = {under(opened_libraries_directory(settings_.work_directory), digest(step_.output)),
                        opened.target_by_link};
  write_generated_files(generated);
  append(link.command, {run_path_argument(generated.run_path.path), rpath_tag_argument});
}

std::string LinkAdditions::add_to(EditedLink& link, Inventory& inventory, const ToolRunner& run_tool) {
  const bool is_static = has(command_.words, "-static") || has(command_.words, "-static-pie");
  const bool uses_selection = link.record.uses_our_targets || !settings_.toolkit_link_directories.empty();
  if (!uses_selection || is_static || command_.has_flag(Flag::Meaning::no_c_library)) {
    return {};
  }
  if (leaves_no_trace_) {
    if (settings_.request.earlier.pinned && step_.is_judged && link.has_build_run_path) {
      lead_to_opened_libraries(link, inventory);
    }
    return {};
  }
  table_ = plan_table(link, inventory);
  Strings placeholders;
  for (const GuardedLibrary& library : table_.libraries) {
    if (step_.has_plain_wheel_install && !library.wheels.empty()) {
      add_unique(placeholders, run_path_argument(wheel_placeholder(library.wheels.at(1))));
    }
  }
  append(link.command, placeholders);
  if (!step_.is_judged || table_.libraries.empty()) {
    table_ = {};
    return {};
  }

  Strings compile = guard_compile_command();
  const std::string source = under(settings_.work_directory, "guards/" + digest(guard_code()) + ".c");
  const std::string object =
      under(parent_of(source), digest(source + join(compile, "\n") + file_stamp(compile.front())) + ".o");
  if (!is_file(object)) {
    // Other links may be compiling it too.
    const std::string scratch = object + std::to_string(std::random_device()());
    write_or_throw(source, std::string(guard_code()));
    append(compile, {source, "-o", scratch});
    if (const ChildResult result = run_tool(compile, KeptOutput::standard_output);
        result.failure || !rename_path(scratch, object)) {
      remove_file(scratch);
      table_ = {};
      return compile.front() + " could not compile " + source;
    }
  }
  const bool is_sanitized =
      has_any(command_.words, [](const std::string& word) { return starts_with(word, "-fsanitize="); });
  link.command = with_forced_inputs_replaced(link.command, settings_, [&](const std::string& file) {
    const std::string name = name_of(read_binary(file).soname);
    return guard_opens(table_, name, is_sanitized) && !may_call(link.record, name) ? "" : file;
  });
  append(link.command, command_.has_flag(Flag::Meaning::language) ? Strings{"-x", "none"} : Strings());
  append(link.command, {object, "-Wl,--wrap=dlopen", "-Wl,--push-state,--as-needed", "-ldl", "-Wl,--pop-state"});
  return {};
}

bool LinkAdditions::add_opened_libraries(DynamicLinkerModel& dynamic_linker) {
  if (!opened_by_name_.empty()) {
    return false;
  }
  opened_by_name_ = libraries_opened_by_name(step_, command_, settings_);
  return has_any(opened_by_name_, [&](const OpenedByName& each) {
    const std::string name = dynamic_linker.soname_of(each.file);
    return table_.library_named(name) == nullptr && !guard_opens(table_, name, /*is_sanitized=*/false);
  });
}

void LinkAdditions::write_table(DynamicLinkerModel& dynamic_linker, const std::string& output) const {
  const ProcessImage image(dynamic_linker, settings_.machine, output, {});
  Strings names = texts_of(image.objects(), [](const ProcessImage::Object& object) { return name_of(object.name); });
  // In a cross build the libraries may not be found, and then neither is what they need.
  for (const GuardedLibrary& library : table_.libraries) {
    append(names,
           has(names, library.soname) ? read_binary(settings_.machine.sysroot + library.path).needed : Strings());
  }
  GuardTable table = table_;
  table.at_start = all_where(table.at_start, [&](const std::string& name) {
    return has(names, name) || has(names, name_of(table_.library_named(name)->path));
  });
  if (const FilePart part = GuardTable::place_in(output); part.size != 0) {
    overwrite_part(output, part, table.bytes());
  }
}

void LinkAdditions::record_traces(const EditedLink& link, const std::string& output) const {
  Strings forced;
  const Strings plain = with_forced_inputs_replaced(link.command, settings_, [&](const std::string& file) {
    forced.push_back(read_binary(file).soname);
    return "";
  });
  Strings kept = libraries_with_used_versions(output);
  for (const std::string& library : nvidia_libraries_among(BuildCommand(plain, settings_).link_inputs(), Platform{})) {
    kept.push_back(read_binary(library).soname);
  }
  PinTraces traces;
  const Strings for_opened =
      texts_of(needed_by_opened_, [](const std::string& file) { return read_binary(file).soname; });
  traces.needed = all_where(forced, [&](const std::string& name) {
    return !has(kept, name) && (has(for_opened, name) || !may_call(link.record, name));
  });
  traces.has_rpath_tag = has(link.command, rpath_tag_argument) || has(command_.words, rpath_tag_argument);
  std::string own_tag;
  for (const std::string& word : command_.words) {
    own_tag = contains(word, "able-new-dtags") && !starts_with(word, rpath_tag_argument) ? word : own_tag;
  }
  traces.has_rpath_tag = traces.has_rpath_tag && !contains(own_tag, "disable-new-dtags");
  record_pin_traces(settings_.work_directory, output, traces);
}

void LinkAdditions::finish(const EditedLink& link, DynamicLinkerModel& dynamic_linker,
                           const std::string& output) const {
  dynamic_linker.forget(output);
  if (dynamic_linker.binary(output).dynamic_section.size == 0) {
    return;
  }
  if (!link.full_paths.empty()) {
    trim_full_paths(settings_.machine, dynamic_linker, output, link.full_paths);
  }
  if (!table_.libraries.empty()) {
    write_table(dynamic_linker, output);
  }
  if (leaves_no_trace_ && link.record.uses_our_targets) {
    record_traces(link, output);
  }
}

} // namespace cuda_pathfinder::core
