// Helpers for strings and lists that C++17 lacks. All text is UTF-8, and letter case means ASCII's.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace cuda_pathfinder::core {

using Strings = std::vector<std::string>;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The parts of `text` between any of the characters in `separators`. Empty parts are dropped.
Strings split(std::string_view text, std::string_view separators);
Strings split_keeping_empty(std::string_view text, std::string_view separators);
/// The parts between spaces.
Strings words(std::string_view text);
/// The lines that are not empty, without their line ends and without a byte-order mark.
Strings lines(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);
bool equal_ignoring_case(std::string_view left, std::string_view right);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);
bool is_digit(char character);
bool is_control_character(char character);

/// Splits compiler flags into arguments, as a shell would. By default a backslash escapes only a few characters, so
/// that a Windows path keeps its backslashes.
Strings shell_words(std::string_view text, bool escapes_all = false);
/// `text` as one argument of a command that the user can paste.
std::string shell_quote(std::string_view text);
/// `text` with its control characters spelled out, so that a file name cannot drive the terminal.
std::string printable(std::string_view text);
/// Two hexadecimal digits.
std::string hex_byte(unsigned char byte);
/// A hash of 16 hexadecimal digits. It is not cryptographic. It names stored files, so it must stay the same.
std::string digest(std::string_view text);

template <class Items, class Value> bool has(const Items& items, const Value& value) {
  return std::find(items.begin(), items.end(), value) != items.end();
}

template <class Items, class Test> bool has_any(const Items& items, const Test& test) {
  return std::any_of(items.begin(), items.end(), test);
}

/// The first item that passes the test; null if none does.
template <class Items, class Test> auto* first_where(Items& items, const Test& test) {
  const auto found = std::find_if(items.begin(), items.end(), test);
  return found == items.end() ? nullptr : &*found;
}

/// The items that pass the test.
template <class Item, class Test> std::vector<Item> all_where(const std::vector<Item>& items, const Test& test) {
  std::vector<Item> passed;
  std::copy_if(items.begin(), items.end(), std::back_inserter(passed), test);
  return passed;
}

/// The text that `function` gives for each item.
template <class Items, class Function> Strings texts_of(const Items& items, const Function& function) {
  Strings texts;
  for (const auto& item : items) {
    texts.emplace_back(function(item));
  }
  return texts;
}

/// The two must be different vectors. std::vector::insert would do, but it is slow to compile for so many types.
template <class Item> void append(std::vector<Item>& items, const std::vector<Item>& more) {
  for (const Item& item : more) {
    items.push_back(item);
  }
}

/// Appends `item`, unless it is in the list already.
template <class Item> void add_unique(std::vector<Item>& items, const typename std::vector<Item>::value_type& item) {
  if (!has(items, item)) {
    items.push_back(item);
  }
}

template <class Item> void add_all_unique(std::vector<Item>& items, const std::vector<Item>& more) {
  for (const Item& item : more) {
    add_unique(items, item);
  }
}

/// Appends `item`, and removes it from any earlier position.
template <class Item> void move_to_end(std::vector<Item>& items, const typename std::vector<Item>::value_type& item) {
  items.erase(std::remove(items.begin(), items.end(), item), items.end());
  items.push_back(item);
}

} // namespace cuda_pathfinder::core
