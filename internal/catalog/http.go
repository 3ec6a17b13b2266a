package catalog

import (
	"slices"
	"strings"
)

// Requests names the parameter types that mark a function as a request handler.
var Requests = []string{
	"net/http.ResponseWriter", "github.com/gin-gonic/gin.Context",
	"github.com/labstack/echo/v4.Context", "github.com/labstack/echo/v5.Context", "github.com/labstack/echo.Context",
	"github.com/gofiber/fiber/v2.Ctx", "github.com/gofiber/fiber/v3.Ctx", "github.com/valyala/fasthttp.RequestCtx",
	"github.com/cloudwego/hertz/pkg/app.RequestContext", "github.com/go-kratos/kratos/v2/transport/http.Context",
	"github.com/gogf/gf/v2/net/ghttp.Request",
}

// HandlerMethods names the methods through which libraries call a value that they were given.
var HandlerMethods = []string{"ServeHTTP", "Run", "ProcessTask", "ConsumeClaim", "HandleMessage", "Handle"}

// IsRequest reports whether a type marks a request handler.
func IsRequest(typeName string) bool { return slices.Contains(Requests, typeName) }

// IsHandlerType reports whether a type is that of a handler which middleware can wrap.
func IsHandlerType(typeName string) bool {
	return slices.Contains(handlerTypes, typeName) || strings.HasSuffix(typeName, "/gin.HandlerFunc")
}

var handlerTypes = []string{"net/http.Handler", "net/http.HandlerFunc", "github.com/hibiken/asynq.Handler"}

func init() {
	register(&Library{Paths: []string{"net/http"}, Default: Pure, Routes: true, Funcs: map[string]Func{
		"Handle HandleFunc ListenAndServe ListenAndServeTLS Serve ServeTLS":                             does(Route),
		"StripPrefix TimeoutHandler MaxBytesHandler AllowQuerySemicolons CrossOriginProtection.Handler": does(Wrap),
		"NewServeMux": does(Group), "ServeHTTP": does(Delegate), "Request.Context Request.WithContext Request.Clone": does(Context),
		".Error NotFound Redirect WriteHeader ResponseWriter.Write":                                does(Respond),
		".Get .Post .PostForm Client.Do Client.Get Client.Post Client.PostForm RoundTrip Shutdown": does(Outside),
	}})
	register(&Library{Paths: []string{"github.com/gofiber/fiber"}, Default: Pure, Routes: true, UseIsOrdered: true, Funcs: routerFuncs(0)})
	register(&Library{
		Paths: []string{
			"github.com/gin-gonic/gin",
			"github.com/cloudwego/hertz/pkg/app", "github.com/cloudwego/hertz/pkg/app/server", "github.com/cloudwego/hertz/pkg/route",
		},
		Default: Pure, Routes: true, UseIsOrdered: true, GoesOn: true, Funcs: routerFuncs(0),
	})
	// Echo's own middleware stands in front of every route. A group's is copied when a route or a group is added to it.
	echo := routerFuncs(HandlerFirst)
	echo[methods("Group", "GET POST PUT PATCH DELETE HEAD OPTIONS Any Match Add")] = Func{Action: Route, Flags: HandlerFirst | Ordered}
	echo["Group.Group"] = Func{Action: Group, Flags: Ordered}
	register(&Library{Paths: []string{"github.com/labstack/echo"}, Default: Pure, Routes: true, Funcs: echo})
	register(&Library{
		Paths:   []string{"github.com/go-chi/chi", "github.com/gorilla/mux", "github.com/julienschmidt/httprouter"},
		Default: Pure, Routes: true, Funcs: routerFuncs(0),
	})
	register(&Library{Paths: []string{"github.com/go-chi/render"}, Default: Pure, Funcs: map[string]Func{
		"Status JSON XML HTML PlainText Data NoContent Respond Render RenderList": does(Respond),
		"Bind Decode DecodeJSON DecodeXML DecodeForm":                             does(Decode),
	}})
}

// RouterTypes names the types of a callback's parameter by which it is given a router to fill.
var RouterTypes = []string{"Router", "RouterGroup", "Server"}

// routerFuncs holds the vocabulary that routers have in common.
func routerFuncs(routes Flag) map[string]Func {
	route := Func{Action: Route, Flags: routes}
	return map[string]Func{
		"GET POST PUT PATCH DELETE HEAD OPTIONS Any Match Handle HandleFunc Handler HandlerFunc NoRoute Add Method MethodFunc Mount": route,
		"Post Put Patch Delete Mux.Get Router.Get App.Get Group.Get Engine.Run Echo.Start App.Listen":                                route,
		"Head Options All QUERY Mux.Query Router.Query NotFound MethodNotAllowed NoMethod RouteNotFound":                             route,

		"Use Pre": does(Use), ".New .Default NewRouter NewMux Group With Route PathPrefix Subrouter Path Methods": does(Group),
		".WrapH .WrapF .WrapHandler": does(Wrap),
		"Next ServeHTTP":             does(Delegate), "NewHTTPError": does(NewError),
		"JSON String Status NoContent HTML SendStatus":             does(Respond),
		"Abort AbortWithStatus AbortWithStatusJSON AbortWithError": does(Abort),
		"Context.Set Ctx.Locals RequestContext.Set":                does(Stash),

		"Context.Get Context.MustGet RequestContext.Get RequestContext.MustGet":  does(Unstash),
		"Context.Request Context.SetRequest Ctx.UserContext Ctx.SetUserContext":  does(Carry),
		"Bind BindJSON BindQuery BindUri BindAndValidate BodyParser":             does(Decode),
		"ShouldBind ShouldBindJSON ShouldBindQuery ShouldBindUri ShouldBindWith": does(Decode),
	}
}
