#include "engine/config/files/hadoop_xml.h"

#include <algorithm>
#include <pugixml.hpp>
#include <string_view>
#include <system_error>

#include "engine/config/files/text_file.h"
#include "engine/config/keys/text.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kParseOptions = pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_doctype;

// Hadoop ignores namespaces.
std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.type() == pugi::node_element ? node.name() : "";
  return name.substr(name.find(':') + 1);
}

// A comment may split an element's text.
std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node part : element.children()) text += part.value();
  return text;
}

std::string encoding_of(std::string_view bytes) {
  constexpr std::size_t kPrologBytes = 512;
  pugi::xml_document prolog;
  const pugi::xml_parse_result sniffed =
      prolog.load_buffer(bytes.data(), std::min(bytes.size(), kPrologBytes), pugi::parse_declaration);
  switch (sniffed.encoding) {
    case pugi::encoding_utf16_le:
      return "UTF-16LE";
    case pugi::encoding_utf16_be:
      return "UTF-16BE";
    case pugi::encoding_utf32_le:
      return "UTF-32LE";
    case pugi::encoding_utf32_be:
      return "UTF-32BE";
    default:
      return prolog.child("xml").attribute("encoding").as_string("UTF-8");
  }
}

Property read_property(pugi::xml_node element, std::string source) {
  Property property{.name = element.attribute("name").value(),
                    .final = std::string_view(element.attribute("final").value()) == "true",
                    .source = std::move(source)};
  if (const pugi::xml_attribute value = element.attribute("value")) property.value = value.value();
  for (const pugi::xml_node field : element.children()) {
    const std::string text = text_of(field);
    if (local_name(field) == "name" && !text.empty()) property.name = trimmed(text);
    if (local_name(field) == "value" && !text.empty()) property.value = text;
    if (local_name(field) == "final") property.final = text == "true";
  }
  return property;
}

Status check_top_level(const pugi::xml_document& document, const LineIndex& lines) {
  for (const pugi::xml_node node : document.children()) {
    const bool has_entities = std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos;
    if (node.type() == pugi::node_doctype && has_entities) {
      return invalid("{}: XML entities are not supported; use ${{variables}} or an include",
                     lines.at(node.offset_debug()));
    }
    if (node.type() == pugi::node_element && node != document.document_element()) {
      return invalid("{}: <{}> comes after the end of the document", lines.at(node.offset_debug()),
                     node.name());
    }
  }
  return {};
}

class XmlReader {
 public:
  Status read(const fs::path& file) {
    Result<std::string> bytes = read_file(file);
    ALLOT_TRY(bytes);
    bytes_read_ += bytes->size();
    if (bytes_read_ > kMaxFileBytes) {
      return invalid("{}: the includes come to more than {} MiB", file.string(), kMaxFileBytes >> 20);
    }
    const std::string encoding = encoding_of(*bytes);
    const Result<std::string> text = to_utf8(*std::move(bytes), encoding, file);
    ALLOT_TRY(text);
    open_files_.push_back(file);
    Status status = parse(*text, LineIndex(file, *text));
    open_files_.pop_back();
    return status;
  }

  std::vector<Property> take() { return std::move(properties_); }

 private:
  Status parse(const std::string& text, const LineIndex& lines) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), kParseOptions, pugi::encoding_utf8);
    if (!parsed) return invalid("{}: not valid XML: {}", lines.at(parsed.offset), parsed.description());
    ALLOT_TRY(check_top_level(document, lines));
    const std::size_t before = properties_.size();
    const pugi::xml_node top = document.document_element();
    ALLOT_TRY(visit(top, lines, 0));
    if (properties_.size() > before || local_name(top) == "configuration") return {};
    return invalid("{}: expected Hadoop's <configuration>, found <{}>", lines.at(top.offset_debug()),
                   top.name());
  }

  Status visit(pugi::xml_node node, const LineIndex& lines, int depth) {
    if (depth > kMaxElementDepth) {
      return invalid("{}: elements nest more than {} deep", lines.at(node.offset_debug()), kMaxElementDepth);
    }
    if (local_name(node) == "include") return include(node, lines, depth);
    if (local_name(node) == "property") {
      Property property = read_property(node, lines.at(node.offset_debug()));
      if (!property.name.empty()) properties_.push_back(std::move(property));
    }
    for (const pugi::xml_node child : node.children()) ALLOT_TRY(visit(child, lines, depth + 1));
    return {};
  }

  Status include(pugi::xml_node element, const LineIndex& lines, int depth) {
    const std::string source = lines.at(element.offset_debug());
    std::string_view href = element.attribute("href").value();
    if (href.empty()) return {};
    if (href.starts_with("file:"))
      href.remove_prefix(href.find(':') + 1);
    else if (href.find("://") != std::string_view::npos) {
      return invalid("{}: cannot include '{}': only local files can be included", source, href);
    }
    const fs::path file = open_files_.back().parent_path() / href;
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) {
      ALLOT_TRY(check_include(file, source));
      return read(file);
    }
    const pugi::xml_node fallback =
        element.find_child([](pugi::xml_node child) { return local_name(child) == "fallback"; });
    if (!fallback.empty()) return visit(fallback, lines, depth + 1);
    return fail(ErrorCode::not_found, "{}: cannot include {}: no such file", source, file.string());
  }

  Status check_include(const fs::path& file, const std::string& source) {
    std::error_code ignored;
    if (std::ranges::any_of(open_files_,
                            [&](const fs::path& open) { return fs::equivalent(open, file, ignored); })) {
      return invalid("{}: {} includes itself", source, file.string());
    }
    if (open_files_.size() > kMaxIncludeDepth) {
      return invalid("{}: includes nest more than {} deep", source, kMaxIncludeDepth);
    }
    if (++includes_ > kMaxIncludedFiles)
      return invalid("{}: more than {} includes", source, kMaxIncludedFiles);
    return {};
  }

  std::vector<Property> properties_;
  std::vector<fs::path> open_files_;
  std::size_t bytes_read_ = 0;
  int includes_ = 0;
};

}  // namespace

Result<std::vector<Property>> read_hadoop_xml(const fs::path& file) {
  XmlReader reader;
  ALLOT_TRY(reader.read(file));
  return reader.take();
}

}  // namespace allot
