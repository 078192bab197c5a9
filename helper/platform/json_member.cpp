#include "platform/json_member.hpp"

#define BOOST_BIND_GLOBAL_PLACEHOLDERS // without it, Boost 1.74 prints a note about its own header
#include <boost/property_tree/json_parser.hpp>

#include <sstream>

namespace cuda_pathfinder::core {

std::string json_member(const std::string& document, const std::string& name) {
  boost::property_tree::ptree tree;
  std::istringstream stream(document);
  try {
    boost::property_tree::read_json(stream, tree);
  } catch (const boost::property_tree::json_parser_error&) {
    return {};
  }
  return tree.get(name, "");
}

} // namespace cuda_pathfinder::core
