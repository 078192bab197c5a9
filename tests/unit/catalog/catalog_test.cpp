#include "catalog/cuda_majors.hpp"
#include "installs/header_version.hpp"
#include "installs/layout.hpp"
#include "installs/toolkit_manifest.hpp"
#include "installs/wheels.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("every name in the catalog is unique and every reference leads somewhere") {
  for (const Component& component : catalog()) {
    INFO(component.name);
    CHECK(find_component(upper(component.name)) == &component);
    for (const Dependency& need : component.dependencies) {
      CHECK(component_named(need.name).is_linked());
    }
    for (const Dependency& need : component.included_headers) {
      CHECK_FALSE(component_named(need.name).header.empty());
    }
    if (component.is_shared_library() && !component.other_vendors_use_file_name) {
      REQUIRE_FALSE(file_names(component, {}).empty());
      for (const NamePattern& name : file_names(component, {})) {
        CHECK(library_with_file_name(replace_all(name.text(), "*", "13.0"), {}) == &component);
      }
    }
    CHECK(&catalog().at(component.position) == &component);
  }
}

TEST_CASE("every package has a title and a conda name, and the table of majors names only packages") {
  for (const Package& package : all_packages()) {
    INFO(package.name);
    CHECK(&package_named(package.name) == &package);
    CHECK_FALSE(package.title.empty());
    CHECK(package.conda.runtime.empty() == (package.name == "tensorrt")); // conda-forge does not have it
  }
  for (const CudaMajor& major : cuda_majors()) {
    for (const SonameVersions& sonames : major.unusual_sonames) {
      CHECK_NOTHROW(package_named(sonames.package));
    }
    for (const std::string_view name : major.absent_packages) {
      CHECK_NOTHROW(package_named(name));
    }
  }
}

TEST_CASE_METHOD(World, "the list in JSON names each dependency as a component") {
  CHECK_THAT(run("list --format json"), has_text(R"("dependencies": ["nvJitLink", "nvrtc"],
      "optional_dependencies": ["nvJitLink", "nvrtc"],
      "cuda_toolkit_target": "cufft")"));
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
            cublas.version_header,
            "// CUBLAS_VER_MAJOR 1\r\n # define\tCUBLAS_VER_MAJOR 13\r\n#define CUBLAS_VER_MINOR (1)\r\n")
            .text() == "13.1");
  CHECK(
      parse_header_version(package_named("cudart").version_header, "\xEF\xBB\xBF#define CUDART_VERSION 12090").text() ==
      "12.9");
  CHECK(
      parse_header_version(package_named("cupti").version_header, "#if 1\r#define CUPTI_API_VERSION 130201\r").text() ==
      "13.2");
  CHECK_FALSE(parse_header_version(package_named("cupti").version_header, "#define CUPTI_API_VERSION 18").known());
}

TEST_CASE("version.json and RECORD give the entry that was asked for") {
  const char* manifest = R"({"cuda" : {"name": "cuda", "version" : "13.3.1"}, "cuda_cupti": {"name": "x"},
                             "cuda_nvrtc":{"version":"13.3.33"}})";
  CHECK(version_in_manifest(manifest, "cuda").text() == "13.3.1");
  CHECK(version_in_manifest(manifest, "cuda_nvrtc").text() == "13.3.33");
  CHECK_FALSE(version_in_manifest(manifest, "cuda_cupti").known());
  CHECK(sizes_in_record("a/b.so.9,sha256=x,12\r\n\"a,b.so\",sha256=y,34\r\nRECORD,,\n") ==
        Variables{{"a/b.so.9", "12"}, {"a,b.so", "34"}, {"RECORD", ""}});
}
