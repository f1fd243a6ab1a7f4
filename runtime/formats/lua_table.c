/* Reads `return { ... }` holding only tables, strings, numbers and booleans. An exported map is an asset, not trusted
 * code, so it is parsed and never run. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "formats/document.h"

typedef struct {
  MothDocument *document;
  const char *at, *end; /* a zero byte lies at `end` */
} Reader;

static bool expected(const Reader *reader, const char *what) {
  if (reader->at == reader->end) return moth_fail("expected %s, but the file ends", what);
  return moth_fail("expected %s; a Lua export can hold only plain data", what);
}

static size_t measure_name(const char *text) {
  if (isdigit((unsigned char)*text)) return 0;
  size_t size = 0;
  while (isalnum((unsigned char)text[size]) || text[size] == '_') size++;
  return size;
}

/* Where the comment whose text starts here ends, or NULL if it does not. */
static const char *skip_comment(const char *text) {
  if (text[0] != '[' || text[1] != '[') return text + strcspn(text, "\r\n");
  const char *close = strstr(text, "]]");
  return close ? close + 2 : NULL;
}

static void skip_space(Reader *reader) {
  for (;;) {
    while (isspace((unsigned char)*reader->at)) reader->at++;
    if (reader->at[0] != '-' || reader->at[1] != '-') return;
    const char *after = skip_comment(reader->at + 2);
    reader->at = after ? after : reader->end;
  }
}

static bool accept(Reader *reader, char symbol) {
  skip_space(reader);
  if (*reader->at != symbol) return false;
  reader->at++;
  return true;
}

static bool accept_word(Reader *reader, const char *word) {
  size_t size = measure_name(reader->at);
  if (size != strlen(word) || memcmp(reader->at, word, size) != 0) return false;
  reader->at += size;
  return true;
}

/* After the backslash. */
static bool read_escape(Reader *reader) {
  static const char letters[] = "abfnrtv\\\"'\n", meanings[] = "\a\b\f\n\r\t\v\\\"'\n";
  if (reader->at[0] == '\r' && reader->at[1] == '\n') reader->at++;
  const char *letter = *reader->at ? strchr(letters, *reader->at) : NULL;
  if (letter) {
    reader->at++;
    return moth_document_extend_text(reader->document, meanings + (letter - letters), 1);
  }
  int code = 0, digits = 0;
  for (; digits < 3 && isdigit((unsigned char)*reader->at); digits++) code = code * 10 + *reader->at++ - '0';
  if (digits == 0 || code > 255) return moth_fail("a string has an unsupported escape");
  return moth_document_extend_text(reader->document, &(char){(char)code}, 1);
}

static bool read_string(Reader *reader, MothTokenKind kind) {
  char quote = *reader->at;
  if (quote != '"' && quote != '\'') return expected(reader, "a string");
  reader->at++;
  if (!moth_document_add(reader->document, kind)) return false;
  for (;;) {
    size_t size = strcspn(reader->at, quote == '"' ? "\"\\\n" : "'\\\n");
    if (!moth_document_extend_text(reader->document, reader->at, size)) return false;
    reader->at += size;
    char stop = *reader->at;
    if (stop != quote && stop != '\\') return moth_fail("a string is not closed");
    reader->at++;
    if (stop == quote) return true;
    if (!read_escape(reader)) return false;
  }
}

static bool read_number(Reader *reader) {
  /* Cells are most of a map, and strtod is slow. */
  const char *after = reader->at;
  double number = 0;
  while (isdigit((unsigned char)*after) && after - reader->at < 15) number = number * 10 + (*after++ - '0');
  if (after == reader->at || *after != ',') number = strtod(reader->at, (char **)&after);
  if (after == reader->at || !isfinite(number)) return expected(reader, "a value");
  reader->at = after;
  return moth_document_add_number(reader->document, number);
}

/* Reads `name =` or `["name"] =`, if the field has either. */
static bool read_key(Reader *reader) {
  if (accept(reader, '[')) {
    skip_space(reader);
    if (!read_string(reader, MOTH_TOKEN_KEY)) return false;
    return (accept(reader, ']') && accept(reader, '=')) || expected(reader, "'] ='");
  }
  const char *name = reader->at;
  size_t size = measure_name(name);
  reader->at += size;
  if (size > 0 && accept(reader, '=')) return moth_document_add_text(reader->document, MOTH_TOKEN_KEY, name, size);
  reader->at = name;
  return true;
}

static bool read_value(Reader *reader);

/* After the brace. */
static bool read_table(Reader *reader) {
  if (!moth_document_add(reader->document, MOTH_TOKEN_OPEN)) return false;
  while (!accept(reader, '}')) {
    if (!read_key(reader) || !read_value(reader)) return false;
    if (!accept(reader, ',') && !accept(reader, ';') && *reader->at != '}') return expected(reader, "',' or '}'");
  }
  return moth_document_add(reader->document, MOTH_TOKEN_CLOSE);
}

static bool read_value(Reader *reader) {
  if (accept(reader, '{')) return read_table(reader);
  if (*reader->at == '"' || *reader->at == '\'') return read_string(reader, MOTH_TOKEN_STRING);
  if (!isalpha((unsigned char)*reader->at)) return read_number(reader);
  if (accept_word(reader, "true")) return moth_document_add(reader->document, MOTH_TOKEN_TRUE);
  if (accept_word(reader, "false")) return moth_document_add(reader->document, MOTH_TOKEN_FALSE);
  return accept_word(reader, "nil") ? moth_document_add(reader->document, MOTH_TOKEN_NULL)
                                    : expected(reader, "a value");
}

static bool read_returned(Reader *reader) {
  if (!accept(reader, '{')) return expected(reader, "a table");
  if (!read_table(reader)) return false;
  accept(reader, ';');
  skip_space(reader);
  return reader->at == reader->end || expected(reader, "the end of the file");
}

bool moth_document_parse_lua(MothDocument *document, const char *source, size_t size) {
  Reader reader = {document, source, source + size};
  skip_space(&reader);
  if (!accept_word(&reader, "return")) return moth_fail("the file is not XML, JSON or a Lua table of plain data");
  if (read_returned(&reader)) return true;
  size_t line = 1;
  for (const char *at = source; at < reader.at; at++) line += *at == '\n';
  return moth_fail("line %zu: %s", line, moth_error());
}
