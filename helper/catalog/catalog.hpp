// The catalog: what NVIDIA ships, as data. The entries are in the files named *_entries.cpp.
#pragma once

#include "base/text.hpp"
#include "catalog/component.hpp"

#include <deque>

namespace cuda_pathfinder::core {

/// find_package also takes this name. It stands for our own run-time loader, so it has no entry and is not searched
/// for.
constexpr std::string_view loader_component_name = "loader";

/// Every component. They are selected in this order, so the order in which a user lists them never matters.
const std::vector<Component>& catalog();
const std::deque<Package>& all_packages();

/// Takes the name in any letter case. Returns null if there is no such component.
const Component* find_component(std::string_view name);
/// For names that are written in our own code. These throw if the catalog lacks the name.
const Component& component_named(std::string_view name);
const Package& package_named(std::string_view name);

/// The known names that are nearest to a misspelled one.
Strings similar_names(std::string_view name);

} // namespace cuda_pathfinder::core
