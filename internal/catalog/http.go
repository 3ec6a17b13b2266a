package catalog

import "slices"

// Requests names the parameter types that mark a function as a request handler.
var Requests = []string{
	"net/http.ResponseWriter", "github.com/gin-gonic/gin.Context", "github.com/labstack/echo/v4.Context", "github.com/labstack/echo/v5.Context",
	"github.com/labstack/echo.Context", "github.com/gofiber/fiber/v2.Ctx", "github.com/gofiber/fiber/v3.Ctx", "github.com/valyala/fasthttp.RequestCtx",
}

// HandlerMethods names the methods through which libraries call a value that they were given.
var HandlerMethods = []string{"ServeHTTP", "Run", "ProcessTask", "ConsumeClaim", "HandleMessage", "Handle"}

// IsRequest reports whether a type marks a request handler.
func IsRequest(typeName string) bool { return slices.Contains(Requests, typeName) }

func init() {
	register(&Library{Paths: []string{"net/http"}, Default: Pure, Funcs: map[string]Func{
		"Handle HandleFunc ListenAndServe ListenAndServeTLS Serve": does(Route),
		"StripPrefix TimeoutHandler MaxBytesHandler":               does(Wrap),
		"NewServeMux": does(Group), "ServeHTTP": does(Delegate), "Request.Context Request.WithContext Request.Clone": does(Context),
		".Error NotFound Redirect WriteHeader ResponseWriter.Write":                                does(Respond),
		".Get .Post .PostForm Client.Do Client.Get Client.Post Client.PostForm RoundTrip Shutdown": does(Outside),
	}})
	register(&Library{
		Paths: []string{
			"github.com/gin-gonic/gin", "github.com/labstack/echo", "github.com/go-chi/chi", "github.com/gorilla/mux",
			"github.com/julienschmidt/httprouter", "github.com/gofiber/fiber",
		},
		Default: Pure,
		Funcs: map[string]Func{
			"GET POST PUT PATCH DELETE HEAD OPTIONS Any Match Handle HandleFunc Handler HandlerFunc NoRoute Add Method MethodFunc Mount": does(Route),
			"Post Put Patch Delete Mux.Get Router.Get App.Get Group.Get":                                                                 does(Route),

			"Use Pre": does(Use), ".New .Default NewRouter Group With Route PathPrefix Subrouter": does(Group),
			"Next ServeHTTP": does(Delegate), "NewHTTPError": does(NewError),

			"JSON String Status NoContent HTML AbortWithStatus AbortWithStatusJSON AbortWithError SendStatus": does(Respond),

			"Bind BindJSON BindQuery BindUri ShouldBind ShouldBindJSON ShouldBindQuery ShouldBindUri BodyParser": does(Decode),
		},
	})
	register(&Library{Paths: []string{"google.golang.org/grpc"}, Funcs: map[string]Func{
		"RegisterService": does(Service), "UnaryInterceptor ChainUnaryInterceptor": does(Pure),
	}})
}
