#include "report/cmake_link.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* for_wheel = "$<BOOL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_WHEEL>>";
constexpr const char* not_for_wheel = "$<NOT:$<BOOL:$<TARGET_PROPERTY:_CUDA_PATHFINDER_WHEEL>>>";

std::string only_if(const char* condition, const std::string& text) {
  return std::string("$<") + condition + ":" + replace_all(replace_all(text, ">", "$<ANGLE-R>"), ",", "$<COMMA>") + ">";
}

std::string in_quotes(const std::string& text) { return "\"" + replace_all(text, "\"", "\\\"") + "\""; }

/// Groups of compiler arguments; CMake drops a group that another target has given already.
Strings pin_arguments(const Inventory& inventory, const ComponentPlan& result, GeneratedFiles& generated,
                      bool relocatable) {
  Strings groups;
  for (const std::string& directory : relocatable ? Strings() : result.run_path) {
    groups.push_back(in_quotes("-Wl,--disable-new-dtags,-rpath," + directory));
  }
  for (const std::string& input : forced_link_inputs(
           result, inventory.machine.target, relocatable ? LinkStyle::relocatable : LinkStyle::pinned, generated)) {
    groups.push_back("-Wl,--push-state,--no-as-needed " + in_quotes(input) + " -Wl,--pop-state");
  }
  // Some versions of CMake escape `$` in a link option twice; the compiler reads a file as it is.
  if (const std::string all = join(groups, "\n") + "\n"; contains(all, "$")) {
    return {in_quotes("@" + generated.add("anchors/" + digest(all) + ".txt", all))};
  }
  return groups;
}

} // namespace

Strings cmake_link_options(const Inventory& inventory, const ComponentPlan& result, GeneratedFiles& generated) {
  Strings options;
  for (const bool relocatable : {false, true}) {
    for (const std::string& group : pin_arguments(inventory, result, generated, relocatable)) {
      options.push_back("$<HOST_LINK:" + only_if(relocatable ? for_wheel : not_for_wheel, "SHELL:" + group) + ">");
    }
  }
  return options;
}

Strings cmake_link_items(const Inventory& inventory, const ComponentPlan& result, GeneratedFiles& generated) {
  Strings items;
  for (const std::string& group : pin_arguments(inventory, result, generated, false)) {
    // An item is a flag only where it starts with a dash.
    if (!contains(group, "$") && !contains(group, "`")) {
      items.push_back(only_if(not_for_wheel, "-Wl,--disable-new-dtags " + group));
    }
  }
  return inventory.request.pin ? items : Strings();
}

} // namespace cuda_pathfinder::core
