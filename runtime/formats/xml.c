#include <expat.h>
#include <string.h>

#include "base/error.h"
#include "formats/document.h"

typedef struct {
  XML_Parser parser;
  MothDocument *document;
  bool has_failed;
  bool is_leaf;  /* the open element has had no child */
  bool has_text; /* the last two tokens are "#text" and its string */
} Reader;

static void stop_unless(Reader *reader, bool succeeded) {
  if (succeeded) return;
  reader->has_failed = true;
  XML_StopParser(reader->parser, XML_FALSE);
}

static bool add_member(MothDocument *document, const char *key, const char *value) {
  return moth_document_add_text(document, MOTH_TOKEN_KEY, key, strlen(key)) &&
         moth_document_add_text(document, MOTH_TOKEN_STRING, value, strlen(value));
}

static void open_element(void *data, const char *tag, const char **attributes) {
  Reader *reader = data;
  if (reader->has_failed) return;
  if (reader->has_text) reader->document->count -= 2;
  reader->is_leaf = true;
  reader->has_text = false;
  bool ok = moth_document_add(reader->document, MOTH_TOKEN_OPEN) && add_member(reader->document, "#tag", tag);
  for (; ok && *attributes; attributes += 2) ok = add_member(reader->document, attributes[0], attributes[1]);
  stop_unless(reader, ok);
}

static void close_element(void *data, const char *tag) {
  (void)tag;
  Reader *reader = data;
  if (reader->has_failed) return;
  reader->is_leaf = reader->has_text = false;
  stop_unless(reader, moth_document_add(reader->document, MOTH_TOKEN_CLOSE));
}

static void add_text(void *data, const char *text, int size) {
  Reader *reader = data;
  if (reader->has_failed || !reader->is_leaf) return;
  stop_unless(reader, (reader->has_text || add_member(reader->document, "#text", "")) &&
                          moth_document_extend_text(reader->document, text, (size_t)size));
  reader->has_text = true;
}

/* Entities and default attributes both let a small file stand for a huge one. Old maps have a bare DOCTYPE. */
static void open_doctype(void *data, const char *name, const char *system, const char *public, int has_declarations) {
  (void)name, (void)system, (void)public;
  stop_unless(data, !has_declarations || moth_fail("XML entities and other DOCTYPE declarations are not supported"));
}

bool moth_document_parse_xml(MothDocument *document, const char *source, size_t size) {
  Reader reader = {.parser = XML_ParserCreate(NULL), .document = document};
  if (!reader.parser) return moth_fail("out of memory");
  XML_SetUserData(reader.parser, &reader);
  XML_SetElementHandler(reader.parser, open_element, close_element);
  XML_SetCharacterDataHandler(reader.parser, add_text);
  XML_SetStartDoctypeDeclHandler(reader.parser, open_doctype);
  bool ok = XML_Parse(reader.parser, source, (int)size, XML_TRUE) == XML_STATUS_OK;
  if (!ok) {
    if (!reader.has_failed) moth_fail("invalid XML: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
      /* Newer releases of expat deprecate this for a call that Debian 12's lacks. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    moth_fail("line %lu: %s", XML_GetCurrentLineNumber(reader.parser), moth_error());
#pragma GCC diagnostic pop
  }
  XML_ParserFree(reader.parser);
  return ok;
}
