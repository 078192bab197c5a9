#include "installs/toolkit.hpp"
#include "installs/wheels.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("every name in the catalog is unique and every reference leads somewhere") {
  for (const Component& component : catalog()) {
    INFO(component.name);
    CHECK(find_component(upper(component.name)) == &component);
    for (const Dependency& need : needs_in(component.dependencies)) {
      CHECK(component_named(need.name).is_linked());
    }
    for (const Dependency& need : needs_in(component.includes)) {
      CHECK_FALSE(component_named(need.name).header.empty());
    }
    for (const std::string& name :
         component.kind == ComponentKind::library && !component.shared_name ? file_names(component, {}) : Strings()) {
      CHECK(library_with_file_name(replace_all(name, "#", "13.0"), {}) == &component);
    }
  }
}

TEST_CASE("a file name gives the CUDA major only where it tells") {
  const auto major = [](const char* component, const char* name) {
    return major_in_file_name(component_named(component), name).text();
  };
  CHECK(major("cufft", "libcufft.so.12") == "13");
  CHECK(major("cufft", "cufft64_11.dll") == "12");
  CHECK(major("nvrtc", "nvrtc64_112_0.dll") == "11");
  CHECK(major("cusparse", "libcusparse.so.12").empty());
  CHECK(major("cusolver", "libcusolver.so.11").empty());
  CHECK(major("cupti", "cupti64_2025.3.1.dll").empty());
}

TEST_CASE("a misspelled name gets its neighbours") {
  CHECK(unknown_name_message("cupty") == "Unknown component \"cupty\". Did you mean cupti?");
  CHECK(unknown_name_message("zzzzzzzz") == "Unknown component \"zzzzzzzz\".");
  CHECK(RequestedComponent::parse("NVJITLINK_Headers")->name() == "nvJitLink_headers");
  CHECK_FALSE(RequestedComponent::parse("ptxas_headers"));
}

TEST_CASE("a header's version is read from its macros, not its comments") {
  const Package& cublas = package_named("cublas");
  CHECK(parse_header_version(
            cublas, "// CUBLAS_VER_MAJOR 1\r\n # define\tCUBLAS_VER_MAJOR 13\r\n#define CUBLAS_VER_MINOR (1)\r\n")
            .text() == "13.1");
  CHECK(parse_header_version(package_named("cudart"), "\xEF\xBB\xBF#define CUDART_VERSION 12090").text() == "12.9");
  CHECK(parse_header_version(package_named("cupti"), "#if 1\r#define CUPTI_API_VERSION 130201\r").text() == "13.2");
  CHECK_FALSE(parse_header_version(package_named("cupti"), "#define CUPTI_API_VERSION 18").known());
}

TEST_CASE("version.json and RECORD give the entry that was asked for") {
  const char* manifest = R"({"cuda" : {"name": "cuda", "version" : "13.3.1"}, "cuda_cupti": {"name": "x"},
                             "cuda_nvrtc":{"version":"13.3.33"}})";
  CHECK(version_in_manifest(manifest, "cuda").text() == "13.3.1");
  CHECK(version_in_manifest(manifest, "cuda_nvrtc").text() == "13.3.33");
  CHECK_FALSE(version_in_manifest(manifest, "cuda_cupti").known());
  CHECK(size_in_record("a/b.so.9,sha256=x,12\r\na/b.so,sha256=y,34\r\n", "a/b.so") == "34");
}
