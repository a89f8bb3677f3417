import pytest

from tests.support.checks import finding, found

FILES = {
    "Shop.java": """import java.util.*;
import jakarta.persistence.Entity;
import static java.lang.Math.max;
// @Service Files.readAll()
@Entity(name = "shop")
public class Shop extends Base<Item> implements Comparable<Shop> {
    private List<Item> items = new ArrayList<>();
    void sell(Item item) { items.add(item); System.out.println(max(1, 2)); items.stream().map(Item::name); }
}""",
    "app.cjs": """const express = require("express");
const { readFile: read } = require("node:fs");
const app = express();
app.get("/", () => read("a")); // app.post()
class Late extends Error {}""",
    "cats.mts": """import { Controller as Routes, Get } from "@nestjs/common";
@Routes("cats")
export class Cats extends Base implements OnInit {
  constructor(private http: HttpClient) { super(); }
  @Get() all() { return this.http?.get<Cat>("/"); }
}""",
    "main.go": """package main
import ("net/http"; web "github.com/gin-gonic/gin")
type Shop struct { gorm.Model; name Name }
func main() { router := web.Default(); router.GET("/"); http.ListenAndServe("", nil) }""",
    "Shop.cs": """using System.Text.Json;
[ApiController]
public class Shop : ControllerBase, IShop {
    void Sell(List<int> items) { items?.Add(1); Console.WriteLine(JsonSerializer.Serialize<int>(1)); new Cart(); }
}""",
    "main.c": "#include <sys/wait.h>\nint main() { char *p = malloc(1); /* free(p); */ }",
    "shop.cxx": """#include <vector>
using namespace std;
class Shop : public Base<int> { void sell() { vector<int> all; all.push_back(1); sort(all.begin(), all.end()); } };""",
}
THERE = {
    "Shop.java": "import java.util, import java.util.ArrayList, import jakarta.persistence.*, decorator @Entity,"
    " decorator jakarta.persistence.Entity, base_class Base, base_class java.lang.Comparable, call Math.max,"
    " call System.out.println, call java.util.List.add, call ArrayList, call *.map, call Item.name",
    "app.cjs": "import express, import fs, call express.*.get, call app.get, call fs.readFile, base_class Error",
    "cats.mts": "import @nestjs/common, decorator Controller, decorator Get, base_class OnInit, base_class Base,"
    " call HttpClient.get",
    "main.go": "import net/http, import gin, import github.com/gin-gonic/gin, call gin.Default, call gin.*.GET,"
    " call net/http.ListenAndServe, base_class gorm.Model",
    "Shop.cs": "import System.Text, decorator ApiControllerAttribute, base_class IShop, call List.Add, call Cart,"
    " call System.Console.WriteLine, call System.Text.Json.JsonSerializer.Serialize",
    "main.c": "import sys/wait.h, import wait.h, call malloc",
    "shop.cxx": "import vector, call std::sort, call std::vector::push_back, base_class Base",
}
NOT_THERE = {
    "Shop.java": "import java.io, import java.util.HashMap, decorator Service, base_class Item, call Files.readAll,"
    " call sell",
    "app.cjs": "import react, call app.post, call axios.get",
    "cats.mts": "decorator Post, base_class Cats",
    "main.go": "import fmt, base_class Name",
    "Shop.cs": "decorator Authorize, call Sell",
    "main.c": "call free, import stdio.h",
    "shop.cxx": "base_class public, import map",
}


def asked(table):
    return [(path, *question.split()) for path, questions in table.items() for question in questions.split(",")]


@pytest.mark.parametrize(("path", "probe", "value"), asked(THERE))
def test_a_name_is_found_as_an_instructor_would_write_it(path, probe, value):
    assert finding(probe, value, {path: FILES[path]}).excerpt.location.startswith(f"{path}:")
    assert found(probe, value, {path: FILES[path]}) is True


@pytest.mark.parametrize(("path", "probe", "value"), asked(NOT_THERE))
def test_a_mention_or_a_definition_is_no_use(path, probe, value):
    assert found(probe, value, {path: FILES[path]}) is False


def test_a_method_of_an_unknown_owner_is_undetermined():
    files = {"app.js": 'require("express");', "routes.js": 'module.exports = (server) => server.get("/");'}
    assert found("call", "express.*.get", files) is None


def test_a_language_that_is_not_read_is_never_said_to_lack_a_name_that_it_spells():
    assert found("decorator", "Entity", {"Shop.kt": "@Entity class Shop"}) is None
    assert found("decorator", "Service", {"Shop.kt": "@Entity class Shop"}) is False
    assert found("call", "fetch", {"index.html": "<script>fetch('/')</script>"}) is None


def test_what_only_tests_use_is_looked_for_in_them():
    files = {"src/test/ShopTest.java": "import org.junit.Test;\nclass ShopTest { @Test void a() { sell(); } }"}
    assert found("import", "org.junit", files) is True
    assert found("decorator", "Test", files) is True
    assert found("call", "sell", files) is False
