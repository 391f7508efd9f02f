#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "engine/config/files/text_file.h"
#include "tests/engine/config/fixtures.h"

namespace allot::config_test {
namespace {

namespace fs = std::filesystem;

std::string property(const std::string& name, const std::string& value, const std::string& more = "") {
  return "<property><name>" + name + "</name><value>" + value + "</value>" + more + "</property>\n";
}

std::string document(const std::string& body) { return "<configuration>\n" + body + "</configuration>\n"; }
std::string include(const std::string& href) { return "<xi:include href='" + href + "'/>\n"; }

class ConfigFiles : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = testing::TempDir() + "allot-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
  }
  void TearDown() override { fs::remove_all(folder_); }

  fs::path write(const std::string& name, const std::string& bytes) {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }
  std::string add(const std::string& bytes, const std::string& name = "main.xml") {
    return why(config_.add_file(write(name, bytes)));
  }
  std::string value(std::string_view key) const { return must(config_.get(key)).value_or("unset"); }

  fs::path folder_;
  Config config_;
};

TEST_F(ConfigFiles, NamesAreTrimmedAndValuesAreNot) {
  ASSERT_EQ(add(document(property("\n a ", " 1 ") + property("space", " ") + property("empty", ""))),
            "accepted");
  EXPECT_EQ(value("a"), " 1 ");
  EXPECT_EQ(value("space"), " ");
  EXPECT_EQ(value("empty"), "unset");
}

TEST_F(ConfigFiles, ReadsAttributesCommentsAndEscapes) {
  ASSERT_EQ(add(document("<property name='a' value='1' final='true'/>" +
                         property("b", "x<!-- no -->&amp;<![CDATA[<y>]]>"))),
            "accepted");
  EXPECT_EQ(value("a"), "1");
  EXPECT_TRUE(config_.entries().at("a").final);
  EXPECT_EQ(value("b"), "x&<y>");
}

TEST_F(ConfigFiles, TheLastValueWinsUnlessAnEarlierIsFinal) {
  const std::string final = "<final>true</final>";
  const std::vector<fs::path> files{
      write("1.xml", document(property("a", "1") + property("a", "2") + property("b", "1", final) +
                              property("c", "", final))),
      write("2.xml", document(property("a", "3") + property("b", "2") + property("c", "2")))};
  config_ = must(Config::from_files(files));
  EXPECT_EQ(value("a"), "3");
  EXPECT_EQ(config_.entries().at("a").source, files[1].string() + ":2");
  EXPECT_EQ(value("b"), "1");
  EXPECT_EQ(value("c"), "unset");
  config_.set("b", "4");
  EXPECT_EQ(value("b"), "4");
}

TEST_F(ConfigFiles, OverruledValuesAreReportedWithBothLines) {
  const std::string key = "yarn.scheduler.capacity.node-locality-delay";
  config_ = config_of(two_leaves());
  ASSERT_EQ(
      add(document(property(key, "1") + property(key, "2", "<final>true</final>") + property(key, "3"))),
      "accepted");
  const PolicyPtr policy = must(load_policy(config_));
  EXPECT_EQ(policy->locality.node_delay, 2);
  EXPECT_THAT(policy->warnings, ElementsAre(AllOf(HasSubstr("main.xml:2: "), HasSubstr("main.xml:3")),
                                            AllOf(HasSubstr("main.xml:4: "), HasSubstr("final value"))));
}

TEST_F(ConfigFiles, IncludesAreRelativeToTheFileThatNamesThem) {
  write("sub/inner.xml", property("b", "inner"));
  write("sub/outer.xml", document(include("inner.xml") + property("a", "outer")));
  ASSERT_EQ(add(document(property("a", "main") + include("sub/outer.xml"))), "accepted");
  EXPECT_EQ(value("a"), "outer");
  EXPECT_EQ(value("b"), "inner");
}

TEST_F(ConfigFiles, AFallbackStandsInOnlyForAMissingFile) {
  const auto with_fallback = [](const std::string& href) {
    return "<xi:include href='" + href + "'><xi:fallback>" + property(href, "used") +
           "</xi:fallback></xi:include>";
  };
  write("there", document(""));
  ASSERT_EQ(add(document(with_fallback("there") + with_fallback("gone"))), "accepted");
  EXPECT_EQ(value("there"), "unset");
  EXPECT_EQ(value("gone"), "used");
}

TEST_F(ConfigFiles, BadIncludesAreRefusedAndChangeNothing) {
  EXPECT_THAT(add(document(property("a", "1") + include("gone.xml"))),
              AllOf(HasSubstr("main.xml:3"), HasSubstr("no such file")));
  EXPECT_THAT(add(document(include("http://example.invalid/a.xml"))), HasSubstr("only local files"));
  write("other.xml", document(include("./main.xml")));
  EXPECT_THAT(add(document(include("other.xml"))), HasSubstr("includes itself"));
  EXPECT_THAT(config_.entries(), IsEmpty());
}

TEST_F(ConfigFiles, IncludesAreBoundedInDepthAndNumber) {
  write("0", document(""));
  for (int level = 1; level <= 17; ++level) {
    write(std::to_string(level),
          document(include(std::to_string(level - 1)) + include(std::to_string(level - 1))));
  }
  EXPECT_THAT(why(config_.add_file(folder_ / "17")), HasSubstr("more than 16 deep"));
  EXPECT_THAT(why(config_.add_file(folder_ / "12")), HasSubstr("more than 1000 includes"));
}

TEST_F(ConfigFiles, ReadsByteOrderMarksAndDeclaredEncodings) {
  const std::string text = document(property("user", "Zo\xEB"));
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : text) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& bytes : {little, big, "\xEF\xBB\xBF" + document(property("user", "Zoë")),
                                   "<?xml version='1.0' encoding='windows-1252'?>" + text}) {
    config_ = {};
    ASSERT_EQ(add(bytes), "accepted");
    EXPECT_EQ(value("user"), "Zoë");
    EXPECT_THAT(config_.entries().at("user").source, testing::EndsWith(":2"));
  }
  EXPECT_THAT(add(text), HasSubstr("main.xml:2: not valid UTF-8"));
  EXPECT_THAT(add("<?xml version='1.0' encoding='runes'?>" + text), HasSubstr("unknown encoding 'runes'"));
}

TEST_F(ConfigFiles, BrokenFilesAreNamedWithTheirLine) {
  EXPECT_THAT(add("<configuration>\r\n<property>\r\n</configuration>"),
              HasSubstr("main.xml:3: not valid XML"));
  EXPECT_THAT(add(""), HasSubstr("main.xml:1: not valid XML"));
  EXPECT_THAT(add(document("") + property("a", "1")),
              HasSubstr("main.xml:3: <property> comes after the end"));
  EXPECT_THAT(add("<allocations/>"), HasSubstr("found <allocations>"));
  EXPECT_THAT(add("<!DOCTYPE c [<!ENTITY a 'b'>]>" + document("")), HasSubstr("entities are not supported"));
  EXPECT_EQ(config_.add_file(folder_ / "gone.xml").error().code, ErrorCode::not_found);
  EXPECT_THAT(why(config_.add_file(folder_)), HasSubstr("Is a directory"));
}

TEST_F(ConfigFiles, SizeAndNestingAreBounded) {
  fs::resize_file(write("big.xml", ""), kMaxFileBytes + 1);
  EXPECT_THAT(why(config_.add_file(folder_ / "big.xml")), HasSubstr("larger than 32 MiB"));
  std::string nested;
  for (int level = 0; level < 70; ++level) nested = document(nested);
  EXPECT_THAT(add(nested), HasSubstr("nest more than 64 deep"));
}

TEST_F(ConfigFiles, MappingRulesMayBeInAFileOfTheirOwn) {
  const fs::path rules =
      write("rules.json", R"({"rules": [{"type": "user", "matches": "*", "policy": "user"}]})");
  PolicyPtr policy =
      load(two_leaves({{"mapping-rule-format", "json"}, {"mapping-rule-json-file", rules.string()}}));
  EXPECT_EQ(submit(policy, {.user = "b"}), "root.b");
}

}  // namespace
}  // namespace allot::config_test
