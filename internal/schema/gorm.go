package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// gormSettings holds a tag's key:value pairs by key in lower case. A key that stands alone has itself as its value.
type gormSettings map[string]string

func readGormSettings(tag, separator string) gormSettings {
	const escaped = "\x00"
	settings := gormSettings{}
	for item := range strings.SplitSeq(strings.ReplaceAll(tag, `\`+separator, escaped), separator) {
		key, value, hasValue := strings.Cut(strings.ReplaceAll(item, escaped, separator), ":")
		if key = strings.ToLower(strings.TrimSpace(key)); !hasValue {
			value = key
		}
		settings[key] = value
	}
	return settings
}

func (s gormSettings) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { _, ok := s[key]; return ok })
}

func (s gormSettings) isOn(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return s[key] != "" && !strings.EqualFold(s[key], "false") })
}

// common reads what both versions read alike.
func (s gormSettings) common(f Field) mapping {
	m := mapping{flatten: f.embeds() || s.has("embedded"), notNull: s.isOn("not null", "notnull"), initial: s["default"]}
	m.Column = s["column"]
	m.ignored = !m.flatten && isGormRelation(f, s)
	if strings.Contains(strings.ToLower(s["type"]), " unique") {
		m.uniques = []membership{{inline: true}}
	}
	return m
}

var checkName = regexp.MustCompile(`^[\w-]*,`)

func gormField(f Field) mapping {
	settings := readGormSettings(f.tag("gorm"), ";")
	m := settings.common(f)
	m.prefix, m.primary = settings["embeddedprefix"], settings.isOn("primarykey", "primary_key")
	m.version, m.check = strings.HasSuffix(f.Type, "optimisticlock.Version"), checkName.ReplaceAllString(settings["check"], "")
	left := strings.ToLower(strings.TrimSpace(settings["-"]))
	m.ignored = m.ignored || left == "-" || left == "all"
	m.ReadOnly = settings.has("->")
	if rights, ok := settings["<-"]; ok {
		m.ReadOnly = rights != "<-" && !strings.Contains(rights, "update")
	}
	m.AutoTime = settings.isOn("autocreatetime", "autoupdatetime") ||
		(f.Name == "CreatedAt" && !settings.has("autocreatetime")) || (f.Name == "UpdatedAt" && !settings.has("autoupdatetime"))
	if f.Type == "string" && isBareText.MatchString(m.initial) {
		m.initial = sqltext.QuoteString(m.initial)
	}
	switch {
	case strings.HasSuffix(f.Type, "soft_delete.DeletedAt"):
		m.AutoTime, m.live, m.initial = true, "? = 0", "0"
	case strings.HasSuffix(f.Type, ".DeletedAt"):
		m.AutoTime, m.live, m.zeroIsNull = true, "? IS NULL", true
	}
	if left == "migration" {
		return m
	}
	if settings.isOn("unique") {
		m.uniques = append(m.uniques, membership{inline: true})
	}
	if settings["index"]+settings["uniqueindex"] != "" {
		for item := range strings.SplitSeq(f.tag("gorm"), ";") {
			m.uniques = append(m.uniques, gormIndex(item)...)
		}
	}
	return m
}

// isBareText matches a default that gorm takes for a string although it has no quotes.
var isBareText = regexp.MustCompile(`^[^'"()]+$`)

// gormIndex reads one index setting. A plain index is kept too: UNIQUE on any member makes the whole key unique.
func gormIndex(item string) []membership {
	key, value, _ := strings.Cut(item, ":")
	if key = strings.ToLower(strings.TrimSpace(key)); key != "index" && key != "uniqueindex" {
		return nil
	}
	name, options, _ := strings.Cut(value, ",")
	settings := readGormSettings(options, ",")
	unique := key == "uniqueindex" || settings["unique"] != "" || strings.EqualFold(settings["class"], "unique")
	return []membership{{
		name: name, group: settings["composite"], where: settings["where"], expression: settings["expression"], plain: !unique,
	}}
}

func gormKeyName(table string, member membership, f ModelField) string {
	if member.inline {
		return "uni_" + table + "_" + f.Column
	}
	return cmp.Or(member.name, "idx_"+table+"_"+gormSnake(cmp.Or(member.group, f.Name)))
}

func gormV1Field(f Field) mapping {
	settings := readGormSettings(f.tag("sql")+";"+f.tag("gorm"), ";")
	m := settings.common(f)
	m.prefix, m.primary = settings["embedded_prefix"], settings.has("primary_key")
	m.ignored = m.ignored || settings.has("-")
	m.AutoTime = f.Name == "CreatedAt" || f.Name == "UpdatedAt" || f.Name == "DeletedAt"
	if f.Name == "DeletedAt" {
		m.live = "? IS NULL"
	}
	if strings.EqualFold(settings["unique"], "unique") { // The value is pasted into the DDL.
		m.uniques = append(m.uniques, membership{inline: true})
	}
	if names, ok := settings["unique_index"]; ok {
		for name := range strings.SplitSeq(names, ",") {
			m.uniques = append(m.uniques, membership{name: name})
		}
	}
	return m
}

func gormV1KeyName(table string, member membership, f ModelField) string {
	if !member.inline && (member.name == "" || member.name == "unique_index") {
		return "uix_" + table + "_" + f.Column
	}
	return member.name
}

// isGormRelation tells an association from a column. Only tags and names are in view, so a struct
// counts as one when it has an ID, and a slice when it holds a type of some package.
func isGormRelation(f Field, settings gormSettings) bool {
	if slices.Contains([]string{"string", "bool", "int64"}, strings.TrimPrefix(f.Type, "*")) { // a column, whatever its tag says
		return false
	}
	if settings.has("foreignkey", "association_foreignkey", "references", "many2many", "polymorphic") {
		return true
	}
	if settings.has("type", "serializer", "column") {
		return false
	}
	if strings.HasPrefix(f.Type, "[]") {
		return strings.Contains(f.Type, ".")
	}
	return slices.ContainsFunc(f.Embedded, func(inner Field) bool { return Canon(inner.Name) == "id" || inner.Name == "Model" })
}
